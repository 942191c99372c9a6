fracas_test(pack fracas_pack)
