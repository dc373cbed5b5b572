import { Terminal } from '@xterm/xterm';
import { css, GROUND, INK, TRIM } from '../theme.ts';
import { listen, type Screen } from './input.ts';
import { Stage } from './stage.ts';

const FONTS = '"DejaVu Mono", "Cascadia Braille", monospace';

export interface OpenTerminal {
  stage: Stage;
  /** Resolves once all that has been painted so far is on the screen. */
  drawn(): Promise<void>;
  accelerate(): Promise<void>;
}

/** Fills the window with xterm.js, and returns the stage that paints into it. */
export async function openTerminal(display: HTMLElement, root: HTMLElement): Promise<OpenTerminal> {
  // xterm measures its cells once, so both fonts must be in before it opens. Without them, the fallback will do.
  await document.fonts.load(`15px ${FONTS}`, 'M⣿').catch(() => []);
  const terminal = new Terminal({
    fontFamily: FONTS,
    fontSize: fontSize(),
    scrollback: 0,
    theme: {
      background: css(GROUND.void),
      foreground: css(INK.text),
      selectionBackground: css(TRIM.ember),
      selectionInactiveBackground: css(TRIM.ember),
    },
  });
  terminal.open(display);
  // xterm only shows. The focus stays in the accessibility tree, which also takes the typing.
  if (terminal.textarea) terminal.textarea.disabled = true;
  // No cursor, and no wrapping at the last cell.
  terminal.write('\x1b[?25l\x1b[?7l');

  const grid = display.querySelector('.xterm-screen') as HTMLElement;
  const measure = (): { width: number; height: number } => ({
    width: Number.parseFloat(grid.style.width) / terminal.cols,
    height: Number.parseFloat(grid.style.height) / terminal.rows,
  });
  let cell: ReturnType<Screen['cell']>;

  function fitWindow(): { columns: number; rows: number } {
    terminal.options.fontSize = fontSize();
    const viewport = {
      width: innerWidth,
      height: (visualViewport?.height ?? innerHeight) * (visualViewport?.scale ?? 1),
    };
    const size = measure();
    const [columns, rows] = [
      Math.max(2, Math.floor(viewport.width / size.width)),
      Math.max(1, Math.floor(viewport.height / size.height)),
    ];
    terminal.resize(columns, rows);
    const { width, height } = measure();
    cell = {
      width,
      height,
      left: Math.floor((viewport.width - columns * width) / 2),
      top: Math.floor((viewport.height - rows * height) / 2),
    };
    for (const [name, pixels] of Object.entries(cell)) document.body.style.setProperty(`--cell-${name}`, `${pixels}px`);
    return { columns, rows };
  }

  const stage = new Stage(root, fitWindow(), (output) => {
    // After input xterm parses at once, not in a later task, which often saves a frame. Input also clears a selection.
    if (!terminal.hasSelection()) terminal.input('');
    terminal.write(output);
  });
  const refit = (): void => stage.state.setState(fitWindow());
  (visualViewport ?? window).addEventListener('resize', refit);
  listen(stage, { cell: () => cell, selection: () => terminal.getSelection() });

  /** WebGL draws an exact grid faster on a real GPU, and three times slower on a software one. */
  async function accelerate(): Promise<void> {
    const gl = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
    const renderer = gl?.getParameter(
      gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    );
    if (!renderer || /swiftshader|llvmpipe|software/i.test(renderer)) return;
    const { WebglAddon } = await import('@xterm/addon-webgl');
    const addon = new WebglAddon();
    addon.onContextLoss(() => {
      addon.dispose();
      refit();
    });
    terminal.loadAddon(addon);
    refit();
  }

  async function drawn(): Promise<void> {
    await new Promise<void>((parsed) => terminal.write('', parsed));
    // xterm has asked for its frame by now, so this one comes after it.
    await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
  }

  return { stage, drawn, accelerate };
}

/** A 390 px phone gets 49 columns. */
function fontSize(): number {
  return innerWidth < 600 ? 13 : innerWidth < 1800 ? 15 : 17;
}
