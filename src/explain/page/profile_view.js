// What a run measured: time, waiting and traffic by line and by rank.
import { rankBars, timeBar, trafficMatrix } from "charts.js";
import { report, runSeconds, sum, totalsOf } from "data.js";
import { html } from "dom.js";
import { bytesText, percentText, plural, secondsText } from "format.js";
import { note, placeLink, snippet, table } from "widgets.js";

function withoutProfile() {
  return html(
    "div",
    { class: "narrow" },
    html(
      "p",
      {},
      "This report has no profile. To see time, waiting and bytes by line, run the program, and make the report again:",
    ),
    snippet(
      "HPFC_PROFILE=run.json mpiexec -n 4 ./a.out\nhpfc explain FILE... --profile run.json --html report.html",
    ),
  );
}

/** @param {Profile} profile */
function lineTable(profile) {
  const rows = profile.lines
    .map((line) => ({ line, ...totalsOf(line) }))
    .sort((a, b) => b.seconds - a.seconds);
  const whole = runSeconds || 1;
  return table(
    ["Where", "Share of the run", ">Time", ">Waiting", ">Messages", ">Sent"],
    rows,
    ({ line, seconds, waiting, messages, bytes }) => [
      line.file === null ? line.place || "outside the nests" : placeLink(line),
      html(
        "span",
        { class: "share" },
        timeBar(seconds / whole, waiting / whole),
        ` ${percentText(seconds / whole)}`,
      ),
      secondsText(seconds),
      secondsText(waiting),
      messages.toLocaleString("en"),
      bytesText(bytes),
    ],
  );
}

/** @type {(title: string, figure: HTMLElement) => HTMLElement} */
const card = (title, figure) => html("section", { class: "card" }, html("h3", {}, title), figure);

export function profileView() {
  const { profile } = report;
  if (!profile) return withoutProfile();
  /** @param {"seconds" | "waiting_seconds"} figure */
  const byRank = (figure) =>
    profile.peak_array_bytes.map((_, rank) => sum(profile.lines.map((line) => line[figure][rank])));
  const waiting = sum(byRank("waiting_seconds")) / profile.ranks;
  return html(
    "div",
    {},
    html(
      "h2",
      {},
      `${secondsText(runSeconds)} on ${plural(profile.ranks, "rank")}, ${percentText(waiting / (runSeconds || 1))} of it waiting`,
    ),
    note("Times are means of the ranks, and traffic is their sum. Waiting is hatched."),
    html(
      "div",
      { class: "cards" },
      card("Traffic", trafficMatrix(profile.traffic, profile.ranks, 300)),
      card("Time", rankBars(byRank("seconds"), secondsText, byRank("waiting_seconds"))),
      card("Peak array memory", rankBars(profile.peak_array_bytes, bytesText)),
    ),
    html("h2", {}, "By line"),
    lineTable(profile),
  );
}
