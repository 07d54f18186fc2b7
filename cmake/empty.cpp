// Lets a layer be declared before it has a source file.
