export { Assets } from "./assets.js";
export { Paddock } from "./paddock.js";
export { Acoustics, Speakers, Voice, VoiceNode } from "./sound.js";
export * from "./types.js";
export { Effect, Race, Rider, Vehicle } from "./vehicle.js";
export { World } from "./world.js";
