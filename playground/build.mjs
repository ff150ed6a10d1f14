// Bundles the page into site/. With --serve, it then serves that on loopback.
import { readdirSync, readFileSync } from "node:fs";
import { context } from "esbuild";

const root = new URL("../examples/", import.meta.url);

/** @param {string} name */
function story(name) {
  /** @param {string} file */
  const read = (file) => readFileSync(new URL(`${name}/${file}.yaml`, root), "utf8");
  const [policies, cluster] = [read("policies"), read("cluster")];
  /** @param {string} text */
  const titleOf = (text) => text.slice("# ".length, text.indexOf("\n"));
  if (name === "audit") {
    return {
      name,
      title: titleOf(cluster),
      label: "Audit",
      forms: { open: { cluster }, closed: { cluster, policies } },
    };
  }
  const [denied, repaired] = [
    { policies, cluster, manifests: read("denied") },
    { policies, cluster, manifests: read("repaired") },
  ];
  const title = titleOf(denied.manifests);
  return { name, title, label: title.split(":")[0], forms: { denied, repaired } };
}

const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const build = await context({
  entryPoints: ["page/main.ts", "page/style.css", "page/index.html"],
  outdir: "site",
  bundle: true,
  minify: true,
  // The module is inlined, so that the page can forbid every connection.
  loader: { ".html": "copy", ".wasm": "binary" },
  define: { STORIES: JSON.stringify(folders.map((folder) => story(folder.name))) },
});
await build.rebuild();

if (process.argv.includes("--serve")) {
  const { port } = await build.serve({ host: "127.0.0.1", port: Number(process.env.PORT ?? 8000), servedir: "site" });
  console.log(`The playground is at http://127.0.0.1:${port}/`);
} else {
  await build.dispose();
}
