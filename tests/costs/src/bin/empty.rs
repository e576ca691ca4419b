#![no_std]
#![no_main]

gridfall_costs::program!(0);
