// Small tools that know nothing of the product.
export * from "./collections";
export * from "./errors";
export * from "./hash";
export * from "./loose";
export * from "./mask";
export * from "./paths";
export * from "./time";
export * from "./timeline";
