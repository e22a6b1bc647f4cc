// The benchmark installs this itself, when it runs.
declare module "boardgame.io/*";
