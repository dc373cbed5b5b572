import { Command, InvalidArgumentError } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { SanctumError } from '../base/error.ts';
import { DEFAULT_APP_PORT, DEFAULT_SANDBOX_PORT } from '../server/ports.ts';
import { printJson } from './output.ts';

/** Each command loads its own code, so that none pays for the others. */
export function createProgram(): Command {
  const program = new Command('sanctum')
    .description('Any contract address as a live dashboard. With no command, serves the app with its sandbox chain.')
    .version(version)
    .option('--json', 'print JSON, also for a failure')
    .option('--chain-id <chain>', 'a chain id or name (default: Ethereum)')
    .option('--rpc <url>', 'a JSON-RPC endpoint; the chain id is read from it')
    .option('--offline', 'contact nothing but --rpc')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const serving = (command: Command, port: number): Command =>
    command
      .option('--port <number>', 'the loopback port', parsePort, port)
      .option('--no-trader', 'keep prices still')
      .hook('preAction', () => {
        // Ignoring them would let someone believe that the sandbox is their chain, or a fork of it.
        if (program.opts().rpc !== undefined || !/^(sandbox|31337)$/i.test(program.opts().chainId ?? 'sandbox'))
          throw new SanctumError(
            'usage',
            '--rpc and --chain-id are for view and schema. The app chooses its chain itself.',
          );
      });
  const reading = (command: Command): Command =>
    command
      .option('--abi <file>', 'use this ABI, or - for standard input')
      .option('--contract <name>', 'which contract, in a file that holds several');

  const app = serving(program.command('app', { isDefault: true }), DEFAULT_APP_PORT)
    .description('serve the app with the sandbox (the default)')
    .option('--no-open', 'do not open a browser')
    .allowExcessArguments()
    .action(async (options, { args: [word] }: Command) => {
      if (word !== undefined) throw new SanctumError('usage', `"${word}" is not a command. See sanctum --help.`);
      await (await import('./commands/app.ts')).runApp(options);
    });
  const appOptions = app.options.map(({ flags, description }) => `  ${flags.padEnd(27)}  ${description}`);
  program.addHelpText('after', ['', 'With no command:', ...appOptions].join('\n'));

  serving(program.command('sandbox'), DEFAULT_SANDBOX_PORT)
    .description("serve only the sandbox's JSON-RPC")
    .option('--full', 'with every protocol that the sandbox has, which at present is the default')
    .action(async (options) => (await import('./commands/sandbox.ts')).runSandbox(options));

  reading(program.command('schema [address]'))
    .description('print the view schema of a contract, or of an ABI alone')
    .option('--descriptor <source>', 'apply an ERC-7730 descriptor: a file, a URL or "registry"')
    .option('--draft', 'print a draft ERC-7730 descriptor instead')
    .action(async (target, _, command) =>
      printJson(await (await import('./commands/schema.ts')).schema(target, command.optsWithGlobals())),
    );

  reading(program.command('view <address>'))
    .description("print a contract's current values")
    .option('--account <address>', 'whose balances and positions to show')
    .action(async (target, _, command) => {
      const { view, viewText } = await import('./commands/view.ts');
      const printed = await view(target, command.optsWithGlobals());
      if (program.opts().json) printJson(printed);
      else console.log(viewText(printed));
    });

  program
    .command('encode [texts...]')
    .description('print calldata from one text per parameter; put -- before the texts')
    .requiredOption('--abi <file>', 'the ABI, or - for standard input')
    .option('--contract <name>', 'which contract, in a file that holds several')
    .requiredOption('--function <signature>', 'the function to encode')
    .action(async (texts, options) => {
      const encoded = await (await import('./commands/encode.ts')).encode(options, texts);
      console.log(program.opts().json ? JSON.stringify(encoded) : encoded.data);
    });

  return program;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}
