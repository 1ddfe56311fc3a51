exports_files(["drop_in.map"])
