import type * as api from "./carom.mjs";

export class CaromError extends Error implements api.CaromError {
  override readonly name = "CaromError";

  constructor(
    readonly code: api.CaromError["code"],
    message: string,
    readonly key = "",
  ) {
    super(message);
  }
}
