// What build.mjs provides.

declare const STORIES: {
  name: string;
  title: string;
  policies: string;
  cluster: string;
  denied: string;
  repaired: string;
}[];
