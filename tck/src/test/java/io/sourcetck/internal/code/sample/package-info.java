/** Sources that exist to be read as bytecode. None of them is ever run. */
package io.sourcetck.internal.code.sample;
