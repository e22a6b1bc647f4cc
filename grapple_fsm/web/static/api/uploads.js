// Files from the user, as the server reads them.

import { postWithKey } from "./key.js";

/** Resolves to `{fights, sheets, problems}`. A fight file may name the files that come with it. */
export async function readFiles(files) {
  return postWithKey("uploads/files", { files: await Promise.all(files.map(packed)) });
}

function packed(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    const data = () => String(reader.result).split(",")[1] ?? "";
    reader.onload = () => resolve({ name: file.name, data: data() });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file.slice());
  });
}

export async function isArchive(file) {
  const start = file.slice(0, 100).text();
  return /^\s*\{\s*"(hash|record)"/.test(await start.catch(() => ""));
}
