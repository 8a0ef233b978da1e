// The report that the page shows.

/** @type {HpfcReport} */
export const report = JSON.parse(document.getElementById("report")?.textContent ?? "");
