/** The examples and the course, which the build supplies. */
declare module "catalog" {
  const catalog: import("./protocol").Catalog;
  export default catalog;
}

/** Go's support for WebAssembly, which the build puts in front of the worker. */
declare class Go {
  importObject: { gojs: { "runtime.resetMemoryDataView": (stack: number) => void } };
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare module "*.z" {
  const text: string;
  export default text;
}
