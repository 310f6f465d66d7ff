// Stands in for the string-width package, whose tables take longer to load than the rest of a tool.
// Only the progress bar measures anything with it. It is CommonJS because the bar loads it with require().

/** @param {string} text */
module.exports = (text) => text.length;
