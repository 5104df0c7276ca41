/** AssemblyScript's number types. An address in the core's memory is an `i32`. */

type i32 = number;
type f32 = number;
type f64 = number;
