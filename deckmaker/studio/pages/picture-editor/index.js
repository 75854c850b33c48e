// The picture editor, as the rest of the studio sees it.

export { thumbnailOf } from "./addresses.js";
export { editPicture } from "./dialog.js";
export { lookSwitch } from "./looks.js";
export { maskProgress, startMasks, withEveryMask } from "./masks.js";
