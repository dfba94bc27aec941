// What the server adds to the report's data.

interface ModelData {
  revision: string;
  file: string;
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
