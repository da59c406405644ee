// usage: node review_page.mjs PAGE.html [PICTURE.png]
// Opens a page from `paddock diff --html`, and prints what it shows and how loud each of its sounds is.
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.mjs";

const [file, picture] = process.argv.slice(2);

const seen = await withPage({ width: 1400, height: 900 }, async (page) => {
  await page.goto(pathToFileURL(file).href);
  if (picture) await page.screenshot({ path: picture, fullPage: true });
  await page.getByRole("heading", { level: 1 }).click();
  return page.evaluate(async () => {
    /** @type {(audio: HTMLAudioElement) => Promise<number>} */
    const level = async (audio) => {
      await audio.play();
      audio.pause();
      const bytes = Uint8Array.from(atob(audio.src.split(",")[1]), (letter) => letter.charCodeAt(0));
      const decoded = await new globalThis.OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer);
      return Math.sqrt(decoded.getChannelData(0).reduce((sum, sample) => sum + sample * sample, 0) / decoded.length);
    };
    const { document } = globalThis;
    /** @type {(selector: string, property: string) => string | null} */
    const style = (selector, property) => {
      const element = document.querySelector(selector);
      return element && globalThis.getComputedStyle(element).getPropertyValue(property);
    };
    return {
      text: document.body.innerText,
      scripts: document.scripts.length,
      key_wrapping: style("th", "overflow-wrap"),
      after_colour: style(".after", "color"),
      pictures: [...document.images].filter((image) => image.naturalWidth > 0).map((image) => image.alt),
      sound_levels: await Promise.all([...document.querySelectorAll("audio")].map(level)),
    };
  });
});
console.log(JSON.stringify(seen));
