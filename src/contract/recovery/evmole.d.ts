// The package's export map gives its main entry no types. They sit beside another entry.
declare module 'evmole' {
  export { contractInfo } from 'evmole/no_tla';
}
