// The picture editor, as the rest of the studio sees it.

export { thumbnailOf } from "./addresses.js";
export { editPicture } from "./dialog.js";
