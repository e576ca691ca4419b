mod balance;
mod console;
mod handheld;
mod midend;
mod pictures;
