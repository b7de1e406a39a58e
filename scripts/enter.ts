/** Follows the address that `serve` printed, and gives a `fetch` that carries its cookie. */
export async function enter(printed: string) {
  const { headers } = await fetch(printed, { redirect: "manual" });
  const cookie = headers.get("set-cookie")?.split(";")[0] ?? "";
  const address = new URL(printed).origin;
  return { address, cookie, fetch: (path: string) => fetch(address + path, { headers: { cookie } }) };
}
