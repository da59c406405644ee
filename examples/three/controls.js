// Keys, a gamepad and the buttons on a touch screen, as one drive input.

/** @typedef {"left" | "right" | "throttle" | "brake" | "handbrake" | "horn" | "turbo" | "descend"} Hold */
/** @typedef {"view" | "reset" | "race" | "lights"} Action */

/**
 * By the key's place, so that WASD is the same shape on every layout.
 * @type {Record<string, Hold>}
 */
const HOLD_KEYS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "throttle", ArrowDown: "brake",
  KeyA: "left", KeyD: "right", KeyW: "throttle", KeyS: "brake",
  Space: "handbrake", KeyH: "horn", ShiftLeft: "turbo", KeyC: "descend",
};
/** @type {Record<string, Action>} */
const ACTION_KEYS = { KeyV: "view", KeyR: "reset", Enter: "race", KeyL: "lights" };

/**
 * By the buttons' numbers in the Gamepad specification's standard layout.
 * @type {Record<number, Hold>}
 */
const HOLD_BUTTONS = { 0: "handbrake", 1: "turbo", 2: "horn", 4: "descend", 6: "brake", 7: "throttle", 14: "left", 15: "right" };
/** @type {Record<number, Action>} */
const ACTION_BUTTONS = { 3: "view", 8: "reset", 9: "race", 12: "lights" };
/** The share of a stick's travel in which it rests. */
const DEAD_ZONE = 0.12;

/** A wheel or a joystick has no standard layout, and its pedals may rest at full travel. */
const pads = () => (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));

export class Controls {
  /**
   * By key or by finger.
   * @type {Map<string | number, Hold>}
   */
  #held = new Map();
  /** @type {Action[]} */
  #actions = [];
  /** @type {Set<number>} */
  #padButtons = new Set();

  constructor() {
    addEventListener("keydown", (event) => {
      const [hold, action] = [HOLD_KEYS[event.code], ACTION_KEYS[event.code]];
      if (event.ctrlKey || event.metaKey || event.altKey || !(hold || action)) return;
      event.preventDefault();
      if (hold) this.#held.set(event.code, hold);
      else if (!event.repeat) this.#actions.push(action);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());

    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") document.body.classList.add("touch");
      this.#touch(event);
    });
    // A thumb may slide from one button to the next.
    addEventListener("pointermove", (event) => event.buttons && this.#touch(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(name, (event) => this.#held.delete(event.pointerId));
    }
    document.getElementById("touch")?.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const button of document.querySelectorAll("button[data-action]")) {
      button.addEventListener("click", () => this.#actions.push(/** @type {Action} */ (button.getAttribute("data-action"))));
    }
  }

  /** @param {PointerEvent} event */
  #touch({ pointerId, clientX, clientY }) {
    const hold = document.elementFromPoint(clientX, clientY)?.getAttribute("data-hold");
    if (hold) this.#held.set(pointerId, /** @type {Hold} */ (hold));
    else this.#held.delete(pointerId);
  }

  /**
   * Shows `button`, and waits for it, a key or a gamepad's button to be pressed.
   * @param {HTMLElement} button
   */
  async started(button) {
    button.hidden = false;
    let watch;
    await new Promise((resolve) => {
      button.addEventListener("click", resolve);
      addEventListener("keydown", (event) => event.defaultPrevented && resolve(null));
      watch = setInterval(() => pads().some((pad) => pad.buttons.some((it) => it.pressed)) && resolve(null), 50);
    });
    clearInterval(watch);
    this.read();
  }

  /** What is held now, and what has been pressed since the last call. */
  read() {
    const held = { left: 0, right: 0, throttle: 0, brake: 0, handbrake: 0, horn: 0, turbo: 0, descend: 0 };
    for (const hold of this.#held.values()) held[hold] = 1;
    for (const button of document.querySelectorAll("button[data-hold]")) {
      button.classList.toggle("held", held[/** @type {Hold} */ (button.getAttribute("data-hold"))] > 0);
    }
    let stick = 0;
    const before = this.#padButtons;
    this.#padButtons = new Set();
    for (const { axes, buttons } of pads()) {
      stick -= (Math.sign(axes[0]) * Math.max(Math.abs(axes[0]) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
      buttons.forEach(({ pressed, value }, index) => {
        const [hold, action] = [HOLD_BUTTONS[index], ACTION_BUTTONS[index]];
        if (hold) held[hold] = Math.max(held[hold], value);
        if (pressed) this.#padButtons.add(index);
        if (pressed && action && !before.has(index)) this.#actions.push(action);
      });
    }
    const { left, right, throttle, brake } = held;
    const switches = { handbrake: held.handbrake > 0.5, horn: held.horn > 0.5, turbo: held.turbo > 0.5, descend: held.descend > 0.5 };
    // There are no gear keys, so even a manual gearbox changes itself.
    const input = { steer: left - right + stick, throttle, brake, ...switches, aids: { automatic: true } };
    return { input, actions: this.#actions.splice(0) };
  }
}
