// Tells the computer what day it is on this phone.
const field = /** @type {HTMLInputElement} */ (document.querySelector("[name=time_zone]"));
field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

export {};
