select * from (values (1, 'North'), (2, 'South')) as made (region_no, region_name)
