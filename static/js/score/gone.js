// What is said of a game that is not found. A phone that plays alone has no links.
import { _ } from "../page/language.js";

const DELETED = _("The game has been deleted.");

export const GONE =
  "alone" in document.body.dataset
    ? {
        here: DELETED,
        elsewhere: DELETED,
        moved: _("Not saved, since the game was imported anew."),
      }
    : {
        here: _("The game's link no longer works. Ask for its new one."),
        elsewhere: _("The game's link no longer works. Open its new link to carry them over."),
        moved: _("Not saved, since its link no longer works."),
      };
