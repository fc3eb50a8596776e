# Writes OUTPUT, a string literal with VERSION and a hash of the files that LIST names.
file(STRINGS ${LIST} files ENCODING UTF-8)
foreach(path IN LISTS files)
  file(SHA256 ${path} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash ${hashes})
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${OUTPUT} "\"${VERSION}+${hash}\"\n")
