// The page's line to the lab in its worker.
import { type Answer, type LabEvent, Phase, type Question } from "./protocol";

// While the worker is behind, it gets only the last of further moves.
const mostEventsWaiting = 32;

function isMove(event: LabEvent | undefined): boolean {
  return event?.type === "pointer" && event.phase === Phase.move;
}

export class Client {
  private worker: Worker;
  private events: LabEvent[] = [];
  private waiting: { since: number; resolve: (answer: Answer) => void }[] = [];

  /** `onFailure` is called if the lab cannot load, or has crashed. */
  constructor(private readonly onFailure: () => void) {
    this.worker = this.start();
  }

  /** It goes with the next question. */
  send(event: LabEvent): void {
    const last = this.events.length - 1;
    if (last >= mostEventsWaiting && isMove(event) && isMove(this.events[last])) this.events.pop();
    this.events.push(event);
  }

  ask(question: Question, pixelRatio = 1): Promise<Answer> {
    this.worker.postMessage({ events: this.events.splice(0), question, pixelRatio });
    return new Promise((resolve) => this.waiting.push({ since: performance.now(), resolve }));
  }

  get hasEvents(): boolean {
    return this.events.length > 0;
  }

  /** The seconds for which the oldest question has had no answer. */
  get delay(): number {
    return this.waiting.length > 0 ? (performance.now() - this.waiting[0].since) / 1000 : 0;
  }

  /** Ends whatever the lab is doing, and starts a fresh one. Open questions get empty answers. */
  restart(): void {
    this.worker.terminate();
    this.events = [];
    for (const { resolve } of this.waiting.splice(0)) resolve({});
    this.worker = this.start();
  }

  private start(): Worker {
    const worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (message: MessageEvent<Answer>): void =>
      this.waiting.shift()?.resolve(message.data);
    worker.onerror = this.onFailure;
    return worker;
  }
}
