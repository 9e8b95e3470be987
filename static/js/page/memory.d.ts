export function recall(key: string): any;
export function keep(key: string, value: unknown): void;
