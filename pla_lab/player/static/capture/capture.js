// Saves the plot as a picture or a video.

import { element } from "../drawing/dom.js";
import { DENSITY, drawPoster } from "./poster.js";

const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm"];
const LONGEST_VIDEO_SECONDS = 20;
const NOTICE_SECONDS = 4;

/**
 * @typedef {object} Needs
 * @property {import("../plane/plane.js").Plane} plane
 * @property {() => Panel | undefined} panel the one to show beside the plane
 * @property {Timeline} timeline
 * @property {AbortSignal} signal
 * @property {(text: string, seconds?: number) => void} announce
 * @property {(density?: number) => void} setDensity
 */

export class Capture {
  #canvas = element("canvas");
  #recording = false;
  #saved = "";

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
    needs.signal.addEventListener("abort", () => {
      this.#recording = false;
      URL.revokeObjectURL(this.#saved);
    });
  }

  async picture() {
    const { plane, timeline, setDensity } = this.needs;
    const axes = await plane.axesPicture(DENSITY);
    setDensity(DENSITY);
    drawPoster(this.#canvas, plane, axes, this.needs.panel());
    if (!this.#recording) setDensity();
    const name = `perceptron-update-${timeline.step}.png`;
    this.#canvas.toBlob((blob) => blob && this.#save(blob, name));
  }

  /** Starts recording, or cancels it. */
  async video() {
    const { plane, timeline, announce, setDensity, signal } = this.needs;
    const { words } = plane.scene.spec;
    this.#recording = !this.#recording;
    if (!this.#recording) return;
    const { step, speed } = timeline;
    try {
      setDensity(DENSITY);
      announce(words.recording);
      const video = await this.#record();
      if (this.#recording) this.#save(video, `perceptron.${video.type.replace("video/", "")}`);
      announce("");
    } catch (error) {
      console.warn(error);
      announce(words.noVideo, NOTICE_SECONDS);
    }
    this.#recording = false;
    if (signal.aborted) return;
    setDensity();
    timeline.speed = speed;
    timeline.seek(step);
  }

  /** Plays the whole run, at the chosen speed or as much faster as fits. */
  async #record() {
    const { plane, timeline } = this.needs;
    const mimeType = VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    if (!mimeType) throw new Error("No type of video is supported.");
    const axes = await plane.axesPicture(DENSITY);
    const panel = this.needs.panel();
    const film = async (/** @type {() => boolean} */ goesOn) => {
      while (this.#recording && goesOn()) {
        drawPoster(this.#canvas, plane, axes, panel);
        await new Promise(requestAnimationFrame);
      }
    };
    const hold = (seconds = 0, end = performance.now() + 1000 * seconds) => film(() => performance.now() < end);
    timeline.seek(0);
    drawPoster(this.#canvas, plane, axes, panel);
    const recorder = new MediaRecorder(this.#canvas.captureStream(30), { mimeType, videoBitsPerSecond: 4e6 });
    /** @type {Blob[]} */
    const parts = [];
    recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
    const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
    recorder.start();
    await hold(0.6);
    timeline.speed = Math.max(timeline.speed, timeline.steps / LONGEST_VIDEO_SECONDS);
    if (this.#recording) timeline.play();
    while (this.#recording && (timeline.playing || !timeline.atEnd)) {
      await film(() => timeline.playing);
      if (!timeline.atEnd) await this.#waitForPlay(recorder);
    }
    await hold(1.2);
    recorder.stop();
    await stopped;
    return new Blob(parts, { type: mimeType.split(";")[0] });
  }

  /** @param {MediaRecorder} recorder */
  async #waitForPlay(recorder) {
    const { plane, timeline, announce } = this.needs;
    recorder.pause();
    announce(plane.scene.spec.words.paused);
    while (this.#recording && !timeline.playing && !timeline.atEnd) await new Promise(requestAnimationFrame);
    announce(plane.scene.spec.words.recording);
    recorder.resume();
  }

  /** @param {Blob} blob @param {string} name */
  #save(blob, name) {
    URL.revokeObjectURL(this.#saved);
    this.#saved = URL.createObjectURL(blob);
    element("a", { href: this.#saved, download: name }).click();
  }
}
