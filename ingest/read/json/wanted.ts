/**
 * The fields of a record that a reader uses. `true` is a field as it stands, and `[fields]` a list of objects. A `tag` is
 * also taken as it stands, but has so few values that each can be a shape of its own, which is faster.
 */
export type Wanted = { readonly [key: string]: true | "tag" | Wanted | readonly [Wanted] };

/** A record with at least those fields, each of which may be absent or of any type. */
export type Picked<Fields> = {
  readonly [Key in keyof Fields]?: Fields[Key] extends true | "tag" | readonly unknown[]
    ? unknown
    : Picked<Fields[Key]> | null;
};
