import type { Metadata } from "next";
import type { ReactNode } from "react";
import { dashboard } from "../server/dashboard";
import { Hints } from "./shell/hints";
import { Live } from "./shell/live";
import { Navigation } from "./shell/navigation";
import "./globals.css";

// Otherwise pages would keep the data of the moment they were built.
export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Seatwise", template: "%s · Seatwise" } };

export default function Layout({ children }: { children: ReactNode }) {
  const { isDemo } = dashboard();
  return (
    <html lang="en">
      <body>
        <header className="border-b bg-card print:hidden">
          <a href="#main" className="button absolute top-2 left-2 z-10 not-focus:sr-only">
            Skip to the content
          </a>
          <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 px-4 sm:px-6">
            <Navigation />
            <Live rendered={dashboard().live()} />
          </div>
        </header>
        <main id="main" className="mx-auto flex max-w-7xl flex-col gap-4 px-4 pt-5 pb-16 sm:px-6 print:p-0">
          {isDemo && (
            <p className="text-xs text-soft">
              <span className="badge tone-accent mr-2">Demo</span>
              An invented team. Run <code>seatwise</code> to see your own.
            </p>
          )}
          {children}
        </main>
        <Hints />
      </body>
    </html>
  );
}
