// What is said of a game that is not found. A phone that plays alone has no links.
const DELETED = "The game has been deleted.";

export const GONE =
  "alone" in document.body.dataset
    ? { here: DELETED, elsewhere: DELETED, moved: "Not saved, since the game was imported anew." }
    : {
        here: "The game's link no longer works. Ask for its new one.",
        elsewhere: "The game's link no longer works. Open its new link to carry them over.",
        moved: "Not saved, since its link no longer works.",
      };
