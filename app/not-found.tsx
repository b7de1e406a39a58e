import { Empty } from "./components/card";
import { Link } from "./components/link";

export default function NotFound() {
  return (
    <Empty level="h1" title="There is no such page">
      <Link href="/" className="button">
        Open the retro
      </Link>
    </Empty>
  );
}
