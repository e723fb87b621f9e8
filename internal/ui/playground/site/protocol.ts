// What the page and the Go side say to each other. ../protocol.go is the other half.

export interface SourceFile {
  name: string;
  text: string;
}

/** Prose that the build has rendered from Markdown. It holds none of the author's own HTML. */
export type Prose = string & { readonly isProse: unique symbol };

export interface Choice {
  lines: string[] | null;
  end: string;
  possible: boolean;
}

export interface Exercise {
  name: string;
  title: string;
  chapter: string;
  kind: "predict" | "repair";
  illTyped?: boolean;
  lesson: Prose;
  task: Prose;
  why: Prose;
  hints: Prose[];
  program: SourceFile;
  fixed?: SourceFile[];
  choices?: Choice[];
  solution?: SourceFile;
}

export interface Catalog {
  examples: SourceFile[];
  course: { title: string; intro: Prose; exercises: Exercise[] };
  courseKey: string;
}

export type Action = "run" | "trace" | "explore" | "judge";
export type Question = "lint" | "complete" | "describe";

export interface Request {
  action: Action | Question;
  text: string;
  exercise?: Exercise;
  answer?: string;
  paced?: boolean;
  replay?: string;
  offset?: number;
}

/** A piece of text, with the role that decides its colour. */
export interface Span {
  role?: string;
  text: string;
}

export interface Place {
  label: string;
  excerpt: [before: string, inside: string, after: string];
  /** In the editor's text, if that is where the place is. */
  range?: [from: number, to: number];
}

export interface Remark {
  message: string;
  place?: Place;
}

export interface Diagnostic extends Remark {
  severity: "error" | "warning" | "note";
  notes?: Remark[];
  steps?: Remark[];
  hint?: string;
}

export interface Outcome {
  heading: Span[];
  output?: Span[];
  story?: string[];
  diagnostics?: Diagnostic[];
  replay: string;
}

export interface Verdict {
  passed: boolean;
  summary: string;
}

export interface Declaration {
  name: string;
  signature: string;
  doc?: string;
}

export interface Word {
  range: [from: number, to: number];
  declarations: Declaration[];
  type?: string;
}

/** News from a request that is under way or, if `end` is set, its result. */
export interface Reply {
  output?: Span[];
  dropped?: boolean;
  progress?: string;
  wantsInput?: boolean;
  diagnostics?: Diagnostic[];
  end?: string;
  status?: number;
  timeline?: string;
  outcomes?: Outcome[];
  conclusion?: Span[];
  verdict?: Verdict;
  word?: Word;
}

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "request"; request: Request }
  | { kind: "input"; line: string | null }
  | { kind: "interrupt" };

export type FromWorker =
  | { kind: "ready" }
  | { kind: "reply"; reply: Reply; isSpent?: boolean }
  | { kind: "died"; reason: string };
