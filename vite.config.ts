import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';

/**
 * The entry script is small, so that the first reads start early. The interface is a separate chunk, and this has the
 * browser fetch it, and the fonts, alongside the entry rather than after it.
 */
function preloadInterface(): Plugin {
  return {
    name: 'preload-interface',
    transformIndexHtml(html, { bundle = {} }) {
      const files = Object.values(bundle);
      const importsOf = (name: string): string[] => (bundle[name]?.type === 'chunk' ? bundle[name].imports : []);
      const ui = files.find((file) => file.type === 'chunk' && file.facadeModuleId?.endsWith('/app/ui.tsx'));
      const scripts =
        ui?.type === 'chunk'
          ? [...new Set([ui.fileName, ...ui.imports.flatMap((name) => [name, ...importsOf(name)])])].filter(
              (name) => !html.includes(name),
            )
          : [];
      const fonts = files.map((file) => file.fileName).filter((name) => name.endsWith('.woff2'));
      return [
        ...scripts.map((name) => ({ rel: 'modulepreload', href: `./${name}` })),
        ...fonts.map((name) => ({ rel: 'preload', as: 'font', href: `./${name}` })),
      ].map((attrs) => ({ tag: 'link', injectTo: 'head' as const, attrs: { ...attrs, crossorigin: true } }));
    },
  };
}

/** What the first values need comes in two files, the entry's and the interface's, rather than in fifty small ones. */
function firstPaintChunk(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const isImportedBy = (root: string, module: string, seen = new Set<string>()): boolean => {
    if (module.endsWith(root)) return true;
    if (seen.has(module)) return false;
    seen.add(module);
    return graph.getModuleInfo(module)?.importers.some((importer) => isImportedBy(root, importer, seen)) ?? false;
  };
  // viem is imported through its index, so all of it would count as reached.
  if (/node_modules\/(viem|ox|abitype|@noble|@scure|@adraffy|isows)/.test(id)) return undefined;
  return isImportedBy('/app/ui.tsx', id) ? 'interface' : undefined;
}

const app: UserConfig = {
  base: './',
  plugins: [react(), preloadInterface()],
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'core', tags: ['$initial'], priority: 1 },
            { name: firstPaintChunk, debugName: 'interface', includeDependenciesRecursively: false },
          ],
        },
      },
    },
  },
};

const cli: UserConfig = {
  publicDir: false,
  // Bundled, viem loads only the few modules that a command uses.
  ssr: { noExternal: true, external: ['evmole', 'open', '@foundry-rs/anvil'] },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { input: { sanctum: 'src/cli/sanctum.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? cli : app));
