/** A published interface, one declaration a line. A line that starts with neither `event` nor `struct` is a function. */
export interface Interface {
  name: string;
  /** The functions by which code is recognised. */
  core: string;
  /** Events, structs, functions that only some versions have, and other outputs that forks give a core function. */
  extra?: string;
  /** Each item means the same wherever it appears, so one match is enough. */
  standsAlone?: boolean;
}
