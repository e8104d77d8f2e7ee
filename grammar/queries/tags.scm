(label name: (identifier) @name) @definition.function
(listing_label name: (identifier) @name) @definition.function
(macro_start name: (identifier) @name) @definition.macro
(assignment name: (identifier) @name) @definition.constant

(instruction name: (mnemonic) @name) @reference.call
(descriptor_start name: (identifier) @name) @reference.implementation
