// What content.py sends, what model.js adds to it, and what the parts of the page expect of each other.

/** Whatever can go into an element. What is false, null or undefined is skipped. */
type Content = Node | string | number | boolean | null | undefined | Content[];

/** Changes to the address. A null takes a name out of it. */
type Changes = Record<string, string | null | undefined>;
/** A function is asked when the link is followed, and `brief` when it is only written. */
type Destination = Changes | ((brief?: boolean) => Changes);

interface Span {
  start: number;
  end: number;
}

interface Passage {
  key: string;
  id?: string;
  text: string;
  role: "requirement" | "description" | "definition" | "table_row" | "rationale";
  place: string;
  section: number;
  step?: string;
  bullets?: number[];
  attributes?: [name: string, value: string][];
  links?: [kind: string, target: string][];

  position: number;
  items: Item[];
  findings: Finding[];
  drawnIn: Diagram[];
  emptied: boolean;
  doubts?: Doubt[];
  failure?: string;
  status?: string;
}

/** An earlier correction, under a requirement that has changed since. */
interface Doubt {
  number: number;
  correction: string;
  item?: string;
  applies: boolean;
  former_text?: string;
  sides: [property: string, corrected: string, read: string][];
}

/** An element or a relation. It has those properties of its kind that are set. */
interface Item {
  id: string;
  kind: string;
  evidence: [key: string, start: number, end: number, engine: string, confidence: number][];
  status?: string;
  belief?: number;
  supporting?: boolean;
  withheld?: boolean;
  suggested?: boolean;
  rejected?: boolean;

  name?: string;
  aliases?: string[];
  stereotype?: string;
  owner?: string;
  package?: string;
  performer?: string;
  scope?: "system" | "part" | "external";
  domain?: string;
  direction?: string;
  value?: string;
  initial?: boolean;
  region?: string;

  source?: string;
  target?: string;
  items?: string[];
  label?: string;
  role?: string;
  guard?: string;
  effect?: string;
  limit?: string;
  multiplicity?: string;
  negated?: boolean;
  reply?: boolean;

  confidence: number;
  spans: Map<string, Span[]>;
  diagrams: Diagram[];
  relations: Item[];
  owned: Item[];
  findings: Finding[];
}

interface Diagram {
  slug: string;
  type: string;
  name: string;
  items: string[];
  requirements: string[];
  /** The block that an internal block diagram opens. */
  frame?: string;
}

interface Table {
  slug: string;
  title: string;
  subject?: string;
  matrix?: boolean;
  columns: string[];
  rows: TableRow[];
}

interface TableRow {
  cells: [value: string | number, id?: string][];
  ids: string[];
  requirements: string[];
  depth?: number;
}

/** What things.py says of a block or an actor. */
interface ThingFacts {
  /** Its whole, that one's whole, and so on. */
  wholes: string[];
  parts: [part: string, statedBy: string | null][];
  outside: boolean;
  about: string[];
  satisfies: string[];
  limits: [statedBy: string, property: string, words: string, guard: string][];
}

/** A node of guards.py's trees. It has one operator, or is one kind of leaf. */
interface Guard {
  and?: Guard[];
  or?: Guard[];
  not?: Guard;
  otherwise?: true;
  state?: string;
  flag?: number;
  amount?: number;
  low?: number | null;
  high?: number | null;
  open?: [low: boolean, high: boolean];
}

type Settings = [variable: number, value: boolean | number][];

interface Witness {
  words: string;
  stated: string[];
  values: Settings;
  start: string[];
  events: { transition: string; values: Settings }[];
  diagram: string;
}

/** An arrow in a requirement diagram, in words. */
interface Tie {
  kind: string;
  title: string;
  reason: string;
}

interface Finding {
  id: string;
  kind: string;
  message: string;
  requirements: string[];
  elements: string[];
  fault: "document" | "reading";
  severity: "critical" | "major" | "minor";
  marks: (Span & { requirement: string })[];
  dismissed?: string;
  group?: string;
  witness?: Witness;
  spans: Map<string, Span[]>;
}

/** As it is sent. The review application adds to it in its own types.d.ts. */
interface ModelData {
  title: string;
  engine: string;
  marking: string;
  refining: boolean;
  reviewing?: boolean;
  notes: string[];
  warnings: string[];
  sections: { file: string; headings: string[] }[];
  passages: Passage[];
  skipped: { place: string; text: string; reason: string; suspect: boolean }[];
  elements: Item[];
  relations: Item[];
  suggestions?: Item[];
  things: Record<string, ThingFacts>;
  /** By transition: the key and the name of its event, and its guard with the words for that. */
  moves: Record<string, { event: string; name: string; guard?: Guard; words?: string }>;
  variables: { name: string; unit?: string }[];
  diagrams: Diagram[];
  tables: Table[];
  absent: Record<string, string>;
  findings: Finding[];
  failures: { requirement: string; reason: string }[];
  stale: { number: number; text: string; reason: string }[];
  emptied: string[];
  returned: { requirement: string; doubts: Doubt[] }[];
}

interface Model extends ModelData {
  requirements: Passage[];
  items: Map<string, Item>;
  byKey: Map<string, Passage>;
  bySlug: Map<string, Diagram>;
  byFinding: Map<string, Finding>;
}

/** What the address selects, with the items and the keys of the passages that go with it. */
interface Selected {
  item?: Item;
  passage?: Passage;
  finding?: Finding;
  items: Item[];
  keys: Set<string>;
}

/** A tab with the three panes. It supplies the list on the left. */
interface View<Row> {
  title: string;
  rowHeight: number;
  total?(): number;
  filters(): Content;
  rows(): Row[];
  summary(rows: Row[]): Content;
  actions?(rows: Row[]): Content;
  /** Nothing for a row that is only a heading. */
  destination?(row: Row): ((brief?: boolean) => Changes) | false;
  /** What stands in the right pane, where that is not the selection. */
  inspect?(): Content;
  isSelected(row: Row, selected: Selected): boolean;
  row(row: Row, selected: Selected, previous?: Row): HTMLElement;
}

/** A tab that is one scrolling page. */
interface Page {
  title: string;
  total?(): number;
  render(): Content;
  printable?(): Content;
  canvas?: import("./canvas.js").Canvas;
}

interface App {
  pages: Record<string, Page>;
  // biome-ignore lint/suspicious/noExplicitAny: each view has its own kind of row
  views: Record<string, View<any>>;
  keys: Record<string, () => unknown>;
  tools: HTMLElement;
  help(): Content;
  banner?(): Content;
  picture?(diagram: Diagram): Promise<string>;
  /** The buttons for what is selected. */
  actions?: {
    item(item: Item): Content;
    passage(passage: Passage): Content;
    finding(finding: Finding): Content;
    doubt(doubt: Doubt, item: Item): Content;
  };
}

/** The frame's parts, and what it showed last. */
interface Shell {
  // biome-ignore lint/suspicious/noExplicitAny: those of the view on show
  rows: any[];
  title?: HTMLElement;
  tabs?: HTMLElement;
  search?: HTMLInputElement;
  banner?: HTMLElement;
  overview?: HTMLElement;
  workspace?: HTMLElement;
  filters?: HTMLElement;
  summary?: HTMLElement;
  inspector?: HTMLElement;
  list?: import("./lazy-list.js").LazyList;
  diagram?: import("./diagram.js").DiagramPane;
  table?: import("./tables.js").TablePane;
  subject?: string;
  query?: string;
  place?: string;
  model?: Model;
}

/** The element that `h` makes from a selector such as "button.primary". */
type ElementOf<Selector> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

/** By their value in the address: the words for each, and which rows it lets through. */
type Filters<Row> = Record<string, [text: string, passes: (row: Row) => unknown]>;
