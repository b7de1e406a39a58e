/** The fields of a record that a reader uses. `true` is a field as it stands; `[fields]` is a list of objects. */
export type Wanted = { readonly [key: string]: true | Wanted | readonly [Wanted] };

/** A record with at least those fields, each of which may be absent or of any type. */
export type Picked<Fields> = {
  readonly [Key in keyof Fields]?: Fields[Key] extends true | readonly unknown[] ? unknown : Picked<Fields[Key]> | null;
};
