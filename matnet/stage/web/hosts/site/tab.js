/** What this tab keeps, so that a reload or a link loses nothing. */

import { currentAddress, wasReloaded } from "../address.js";
import { withStorage } from "../storage.js";
import { call } from "./python.js";

const KEY = `matnet-site ${import.meta.url.replace(/app-\w+\/hosts.*/, "")}`;
const BACKUP_WAIT = 1500;

/**
 * @typedef {object} Tab
 * @property {string} last The run's address.
 * @property {string} previous The run that it can bring back.
 * @property {string} kept
 * @property {string} backup
 * @property {Record<string, {described: string, values: Record<string, unknown>}>} drafts By dialog.
 * @property {string} [bar]
 */

/** @type {Tab} */
export const tab = {
  ...{ last: "", previous: "", kept: "", backup: "", drafts: {} },
  ...withStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? "")),
};

/** Whether the address is the one that this tab left. The bar can lag behind the run. */
export const isReturning =
  Boolean(tab.last) && (wasReloaded() || tab.bar === location.pathname + currentAddress());

let isBackupDue = false;

/** @param {string} address */
export function keepRun(address) {
  if (address === tab.last) return;
  tab.last = address;
  if (isBackupDue) return;
  isBackupDue = true;
  setTimeout(async () => {
    isBackupDue = false;
    tab.backup = (await call("backup")).text;
  }, BACKUP_WAIT);
}

function store() {
  const bar = location.pathname + currentAddress();
  // The most that fits stays.
  for (const without of [{ backup: "", previous: "" }, { previous: "" }, {}]) {
    withStorage(() => sessionStorage.setItem(KEY, JSON.stringify({ ...tab, bar, ...without })));
  }
}

addEventListener("pagehide", store);
document.addEventListener("visibilitychange", store);
