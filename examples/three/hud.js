// The dial, the timing, the map and the banner.

/** @import { Frame, Laps, Status, WorldInfo } from "paddock-web" */

/** Seconds for which a lap's time, a refusal or the start is shown. */
const SHOWN = 2.5;
/** Pixels left free round the map. */
const MARGIN = 14;

/** @param {string} selector */
export const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {number} seconds */
function clock(seconds) {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** @param {number} place */
const ordinal = (place) =>
  place + ({ one: "st", two: "nd", few: "rd" }[String(new Intl.PluralRules("en", { type: "ordinal" }).select(place))] ?? "th");

/** @param {number} seconds @param {number} decimals */
const signed = (seconds, decimals) => (seconds < 0 ? "" : "+") + seconds.toFixed(decimals);

/**
 * @param {Laps} laps
 * @param {number} index Among the standings.
 */
function gap({ finishTime, behind, lapTimes }, index) {
  if (finishTime !== null) return clock(finishTime);
  if (index === 0 && behind === 0) return lapTimes.length ? clock(Math.min(...lapTimes)) : "";
  return behind === 0 ? "" : signed(behind, 1);
}

/**
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  if (element(selector).textContent !== text) element(selector).textContent = text;
}

export class Hud {
  #info;
  #map = /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (element("#map")).getContext("2d"));
  #road = new Path2D();
  /** @type {(point: ArrayLike<number>) => [number, number]} */
  #onMap = () => [0, 0];
  #time = 0;
  #notice = { text: "", until: 0 };

  /** @param {WorldInfo} info */
  constructor(info) {
    this.#info = info;
    element("#map").hidden = !info.course;
    if (!info.course) return;
    const { points } = info.course;
    const [xs, zs] = [0, 2].map((axis) => points.filter((_, index) => index % 3 === axis).sort());
    const spans = [xs, zs].map((all) => [all[0], all[all.length - 1]]);
    const [[x, z], side] = [spans.map(([least, most]) => (least + most) / 2), this.#map.canvas.width];
    const scale = (side - 2 * MARGIN) / Math.max(...spans.map(([least, most]) => most - least));
    this.#onMap = (point) => [side / 2 + (point[0] - x) * scale, side / 2 + (point[2] - z) * scale];
    for (let start = 0; start < points.length; start += 3) this.#road.lineTo(...this.#onMap(points.subarray(start)));
  }

  /** @param {string | null} text */
  say(text) {
    if (text) this.#notice = { text, until: this.#time + SHOWN };
  }

  /**
   * @param {Status} status
   * @param {Frame} frame
   */
  show(status, frame) {
    this.#time = status.time;
    if (status.telemetry) {
      const { speed, gear, rpm, redlineRpm } = status.telemetry;
      write("#speed", (Math.abs(speed) * 3.6).toFixed(0));
      write("#gear", gear < 0 ? "R" : gear === 0 ? "N" : String(gear));
      write("#rpm", redlineRpm > 0 ? `${Math.round(rpm / 10) * 10} RPM` : "");
      element("#revs").style.clipPath = `inset(0 ${redlineRpm > 0 ? 100 - (100 * rpm) / redlineRpm : 100}% 0 0)`;
    }
    // Only what has wheels can enter the race.
    const race = status.vehicle !== null && this.#info.vehicles[status.vehicle].wheels > 0 ? status.race : null;
    element("#timing").hidden = !race;
    const news = race ? this.#showRace(race, status.vehicle) : "";
    write("#banner", status.time < this.#notice.until ? this.#notice.text : news);
    if (status.race) this.#showMap(frame, status.race.standings.map((it) => it.vehicle), status.vehicle);
  }

  /**
   * Returns what the banner should say.
   * @param {NonNullable<Status["race"]>} race
   * @param {number | null} player
   */
  #showRace({ laps, countdown, standings, splitGap }, player) {
    // The player is among the standings from the start line on, and until then is on pole.
    const waiting = standings.some((it) => it.vehicle === player) ? [] : [{ name: "You", detail: "", isOwn: true }];
    const rows = standings.map((it, index) => {
      const name = this.#info.vehicles[it.vehicle].name.replaceAll("_", " ");
      const isOwn = it.vehicle === player;
      return { name: isOwn ? "You" : name[0].toUpperCase() + name.slice(1), detail: gap(it, index), isOwn };
    });
    rows.splice(standings.filter((it) => it.covered > 0).length, 0, ...waiting);
    element("#standings").replaceChildren(
      ...rows.map(({ name, detail, isOwn }, index) => {
        const [row, left, right] = ["li", "span", "span"].map((tag) => document.createElement(tag));
        [left.textContent, right.textContent, row.className] = [`${index + 1}  ${name}`, detail, isOwn ? "own" : ""];
        row.append(left, right);
        return row;
      }),
    );
    const [place, own] = [1 + rows.findIndex((row) => row.isOwn), standings.find((it) => it.vehicle === player)];
    const done = own?.lapTimes.length ?? 0;
    write("#position", ordinal(place));
    write("#lap", laps ? `Lap ${Math.min(done + 1, laps)}/${laps}` : `Lap ${done + 1}`);
    write("#lap-time", clock(own?.finishTime ?? own?.lapTime ?? 0));

    if (countdown !== null) return String(Math.ceil(countdown));
    if (!own) return standings.every((it) => it.covered < 0) ? "Go!" : "";
    if (own.finishTime !== null) return `You finished ${ordinal(place)}`;
    if (own.cut) return "Short cut: go back, or reset";
    if (own.wrongWay) return "Wrong way";
    const split = own.splits.at(-1);
    if (split !== undefined && own.lapTime - split < SHOWN) return `${clock(split)} ${splitGap === null ? "" : signed(splitGap, 2)}`;
    return done > 0 && own.lapTime < SHOWN ? clock(own.lapTimes[done - 1]) : "";
  }

  /**
   * @param {Frame} frame
   * @param {number[]} racers
   * @param {number | null} player
   */
  #showMap(frame, racers, player) {
    const map = this.#map;
    map.clearRect(0, 0, map.canvas.width, map.canvas.height);
    map.lineJoin = "round";
    for (const [colour, width] of /** @type {const} */ ([["#14233cb3", 14], ["#fff", 5]])) {
      [map.strokeStyle, map.lineWidth] = [colour, width];
      map.stroke(this.#road);
    }
    for (const vehicle of [...racers.filter((it) => it !== player), ...(player === null ? [] : [player])]) {
      map.fillStyle = vehicle === player ? "#ffb627" : "#3d8bfd";
      map.beginPath();
      map.arc(...this.#onMap(frame.vehicles[vehicle].translation), vehicle === player ? 9 : 7, 0, 2 * Math.PI);
      map.fill();
    }
  }
}
