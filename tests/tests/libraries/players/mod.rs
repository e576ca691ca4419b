mod balance;
mod console;
mod gestures;
mod handheld;
mod link;
mod midend;
mod on_host;
mod pictures;
