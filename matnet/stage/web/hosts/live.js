/** A stage with a session behind it, whichever host carries its requests. */

import { Stage } from "../stage.js";
/** @import {Action, Controls, Lesson, Position, Request, Source, Tone, View} from "../types.js" */
import { remember } from "./storage.js";

/**
 * What events.py's stage_props makes.
 * @typedef {object} Props
 * @property {number} revision
 * @property {View} view
 * @property {Controls} controls
 * @property {{tone: Tone, text: string, id: string} | null} notice
 * @property {Action | null} firstAction
 * @property {boolean} canBringBack
 * @property {Lesson | null} lesson
 *
 * @typedef {object} Host
 * @property {Source} ask
 * @property {(event: string, value: unknown) => void} tell
 * @property {(address: string, shown: {revision: number, position: Position}, quietly?: boolean) => void} setAddress
 *   `quietly` leaves the address bar for later.
 */

const ADDRESS_INTERVAL = 1000;

export class LiveStage {
  #address = "";
  #written = 0;
  #addressedBy = 0;
  #sidebar = "";
  #noticeId = "";
  #notation = "";

  /**
   * @param {Controls} controls
   * @param {Host} host
   */
  constructor(controls, host) {
    this.host = host;
    this.stage = new Stage(controls, (request) => this.#ask(request), host.tell);
    const { player } = this.stage;
    player.addEventListener("frame", () => {
      this.#address = player.frame?.data.address || this.#address;
      this.writeAddress(player.playing && performance.now() < this.#written + ADDRESS_INTERVAL);
    });
  }

  /**
   * @param {Props} props
   * @param {boolean} [isNewSession]
   */
  update({ revision, view, notice, firstAction, canBringBack, lesson }, isNewSession) {
    const { stage } = this;
    if (isNewSession || revision !== stage.player.revision) {
      this.#sidebar = this.#address = "";
      this.#notation = view.notation;
      stage.open(revision, view);
      if (firstAction) stage.player.act(firstAction);
    }
    stage.status.bringBack.hidden = !canBringBack;
    stage.lesson.show(lesson);
    if (notice && notice.id !== this.#noticeId) {
      this.#noticeId = notice.id;
      if (notice.tone === "problem") {
        stage.player.pause();
        stage.graph.tools.asked = null;
      }
      stage.status.announce(notice.tone, notice.text);
    }
  }

  /** @param {Request} request */
  async #ask(request) {
    // Only the viewer's own choice is remembered, and not a link's or a lesson's.
    if (request.notation !== this.#notation) remember("notation", request.notation);
    this.#notation = request.notation;
    const reply = await this.host.ask(request);
    // A look ahead can be overtaken.
    if (reply.address && "scenes" in reply && request.number >= this.#addressedBy) {
      [this.#address, this.#written, this.#addressedBy] = [reply.address, 0, request.number];
      if (request.action.do === "ahead") this.writeAddress();
      // The sidebar shows the rates in force, and an edit may lie between two positions.
      const sidebar = JSON.stringify(reply.sidebar);
      if (this.#sidebar && sidebar !== this.#sidebar) this.host.tell("refresh", true);
      this.#sidebar = sidebar;
    }
    return reply;
  }

  /**
   * Play runs ahead of the session's last address, so its position is brought up to date.
   * @param {boolean} [quietly]
   */
  writeAddress(quietly) {
    const { frame, revision, isCurrent } = this.stage.player;
    if (!frame || !isCurrent || !this.#address || !this.stage.root.isConnected) return;
    const { at, check, position } = frame.data;
    const moment = `&at=${at}&check=${encodeURIComponent(check)}`;
    const address = this.#address.replace(/&at=[^#]*/, moment);
    this.host.setAddress(address, { revision, position }, quietly);
    if (!quietly) this.#written = performance.now();
  }
}
