import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "../../dist/dashboard",
    // The names are fixed, so a build replaces every file and has nothing to clear away.
    emptyOutDir: false,
    // A classic script, because a browser loads no module from a file: URL.
    lib: { entry: "main.tsx", formats: ["iife"], name: "quorate", fileName: () => "app.js", cssFileName: "app" },
    target: ["chrome123", "firefox124", "safari17.5"],
    license: { fileName: "licenses.md" },
  },
});
