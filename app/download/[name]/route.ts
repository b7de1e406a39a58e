import { retroMarkdown } from "../../../lib/reports/retro/markdown";
import { buildRetro } from "../../../lib/reports/retro/retro";
import { isUserError, UserError } from "../../../lib/util";
import { type Column, csvOf } from "../../components/column";
import { sorted } from "../../components/long-table";
import { type View, viewOf } from "../../components/view";
import { ESCAPE_COLUMNS, escapeList } from "../../escapes/escape-list";
import { itemList } from "../../items/item-list";
import { launchList } from "../../launches/launch-list";
import { exportPicked, formatOf, knownProposals, pickedOf } from "../../proposals/picked";
import { problemList } from "../../sources/read-table";

export const dynamic = "force-dynamic";

const sheet = <Row>(view: View, name: string, { columns, rows }: { columns: Column<Row>[]; rows: Row[] }) => ({
  text: csvOf(columns, sorted(view, columns, rows)),
  fileName: `${name}.csv`,
  mediaType: "text/csv",
});

function fileOf(name: string, view: View) {
  switch (name) {
    case "retro": {
      const retro = buildRetro(view.team, view.filter);
      return {
        text: retroMarkdown(retro),
        fileName: `retro-${retro.days?.until ?? "all"}.md`,
        mediaType: "text/markdown",
      };
    }
    case "proposals":
      return exportPicked(formatOf(view), pickedOf(view, knownProposals(view.team, view.filter)));
    case "items":
      return sheet(view, name, itemList(view));
    case "launches":
      return sheet(view, name, launchList(view));
    case "escapes":
      return sheet(view, name, { columns: ESCAPE_COLUMNS, rows: escapeList(view) });
    case "skipped":
      return sheet(view, name, problemList(view));
    default:
      throw new UserError("There is no such download.");
  }
}

export async function GET(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  try {
    const { text, fileName, mediaType } = fileOf((await params).name, viewOf(pathname, searchParams));
    const headers = {
      "Content-Type": `${mediaType}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="${fileName}"`,
    };
    return new Response(text, { headers });
  } catch (error) {
    if (!isUserError(error)) throw error;
    return new Response(error.message, { status: 400 });
  }
}
