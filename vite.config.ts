import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

/**
 * The entry script is small, so that the first reads start early. The interface is a separate chunk, and this has the
 * browser fetch it, and the fonts, alongside the entry rather than after it.
 */
function preloadInterface(): Plugin {
  return {
    name: 'preload-interface',
    transformIndexHtml(html, { bundle = {} }) {
      const files = Object.values(bundle);
      const ui = files.find((file) => file.type === 'chunk' && file.facadeModuleId?.endsWith('/app/ui.tsx'));
      const scripts = ui?.type === 'chunk' ? [ui.fileName, ...ui.imports].filter((name) => !html.includes(name)) : [];
      const fonts = files.map((file) => file.fileName).filter((name) => name.endsWith('.woff2'));
      return [
        ...scripts.map((name) => ({ rel: 'modulepreload', href: `./${name}` })),
        ...fonts.map((name) => ({ rel: 'preload', as: 'font', href: `./${name}` })),
      ].map((attrs) => ({ tag: 'link', injectTo: 'head' as const, attrs: { ...attrs, crossorigin: true } }));
    },
  };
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
