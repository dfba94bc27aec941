// What the server adds to the report's data.

interface ModelData {
  revision: string;
  file: string;
  stages: string[];
  sheets: Sheet[];
  corrections: { key: string; text: string; size: number }[];
  rules: {
    owners: Record<string, string[]>;
    ends: Record<string, [source: string, target: string][]>;
    properties: string[];
    forms: Record<string, Record<string, FieldRule>>;
  };
}

/** A field refers to elements of some `kinds`, has `options`, is a `flag`, or else is text. */
interface FieldRule {
  kinds?: string[];
  required?: boolean;
  many?: boolean;
  options?: string[];
  usual?: string;
  flag?: boolean;
}

interface Diagram {
  svg?: Promise<string>;
}

interface Answer {
  label: string;
  requests: object[];
  given?: boolean;
}

interface Question {
  id: string;
  text?: string;
  detail?: string;
  /** The IDs of what it is about, where that is not just the item with its own ID. */
  about?: string[];
  marks?: [key: string, start: number, end: number][];
  quotes?: [place: string, text: string][];
  yes?: Answer;
  no?: Answer;
  others?: Answer[];
  like?: string;

  sheet: Sheet;
  items: Item[];
  answered?: boolean;
}

interface Sheet {
  stage: string;
  topic: string;
  heading: string;
  presumed: boolean | null;
  questions: Question[];
}

/** A row of the parts tree: a thing under its wholes, or the heading of a group. */
interface Branch {
  thing?: Item;
  above?: Item[];
  group?: string;
}

/** A correction in the file. */
interface Saved {
  key: string;
  text: string;
  /** The ID of the question that it answered. */
  asked?: string;
}
