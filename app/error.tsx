"use client";
import { Empty } from "./components/card";

export default function Failure() {
  return (
    <Empty level="h1" title="This page could not be shown">
      <p>The terminal that runs Seatwise has the cause.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Empty>
  );
}
