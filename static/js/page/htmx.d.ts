// The parts of htmx that the checked scripts use.
declare const htmx: {
  trigger(element: Element | string, event: string): boolean;
  swap(what: {
    text: string;
    swap: string;
    target: Element;
    sourceElement: Element;
  }): Promise<void>;
};

type HtmxEvent = CustomEvent<{
  ctx: {
    request: { method: string };
    response: { status: number };
    text: string;
    hx?: { redirect?: string; refresh?: string };
  };
}>;
