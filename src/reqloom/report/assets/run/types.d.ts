/** It is undefined while an amount that it needs has no value. */
type Truth = boolean | undefined;

interface Step {
  owner: Item;
  /** As it is written. */
  event: string;
  before: import("./machine.js").Situation;
  fired: Item[];
  forbidden: Item[];
  remark?: string;
  /** It is one of the witness's events. */
  scripted?: boolean;
}

/** What each control is given. */
interface Driving {
  run: import("./run.js").Run;
  /** The machine on show. */
  owner: Item;
  /** Makes a handler, after which the page is drawn again. */
  acting(change: () => void): () => void;
}
