#pragma once

namespace passerby::bench {

/// Solves the problems that PASSERBY_CORPUS names, with the server's search and with a plain A*, and prints
/// a table. Throws if a length is wrong, or if the search keeps more memory on its second round.
int report_paths(bool also_as_json);

}  // namespace passerby::bench
