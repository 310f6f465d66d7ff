/** Calls back, again and again, while a job is overdue. It keeps one timer, since making one for each key is slow. */
export class Watchdog {
  private readonly timer: NodeJS.Timeout;
  private isWatching = false;

  constructor(milliseconds: number, onOverdue: () => void) {
    this.timer = setTimeout(() => {
      if (!this.isWatching) return;
      this.timer.refresh();
      onOverdue();
    }, milliseconds).unref();
  }

  start(): void {
    this.isWatching = true;
    this.timer.refresh();
  }

  stop(): void {
    this.isWatching = false;
  }
}
