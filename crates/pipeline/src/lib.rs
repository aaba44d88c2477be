//! From a document to terrain, scores and files, without a window.
