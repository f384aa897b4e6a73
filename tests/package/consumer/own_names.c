// Names that the library also uses inside itself.
int buffer_add, error_set, file_open, mutex_lock;
