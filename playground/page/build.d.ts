// What build.mjs provides.

declare const STORIES: {
  name: string;
  title: string;
  label: string;
  forms: Record<string, { policies?: string; manifests?: string; cluster?: string }>;
}[];
